"""Questions that people ask, in SQL, with their answers. The benchmark times them too."""

GAME = "variant = 'standard' AND target = 24"
QUESTIONS = {
    f"SELECT count(*), sum(deals) FROM outcomes WHERE {GAME} AND NOT solvable": [(458, 52908)],
    """SELECT count(*) FROM puzzles a JOIN puzzles b USING (variant, cards)
       WHERE variant = 'standard' AND a.target = 24 AND b.target = 36""": [(1043,)],
    """SELECT count(*) FROM puzzles a JOIN outcomes b USING (cards, target)
       WHERE a.variant = 'standard' AND b.variant = 'whole' AND target = 24 AND NOT b.solvable""": [
        (16,)
    ],
    f"""WITH pairs AS (
          SELECT a.card low, b.card high, count(DISTINCT CASE WHEN solvable THEN cards END) n,
            count(DISTINCT cards) hands
          FROM outcomes JOIN hand_cards a USING (variant, cards)
          JOIN hand_cards b USING (variant, cards)
          WHERE {GAME} AND a.position < b.position GROUP BY 1, 2)
        SELECT * FROM pairs
        WHERE n IN (SELECT max(n) FROM pairs UNION SELECT min(n) FROM pairs)""": [
        (3, 9, 88, 91),
        (13, 13, 39, 91),
    ],
    f"""SELECT n, sum(solvable), count(*) FROM (
          SELECT count(DISTINCT card) n, solvable
          FROM outcomes JOIN hand_cards USING (variant, cards) WHERE {GAME} GROUP BY cards)
        GROUP BY n""": [(1, 5, 13), (2, 131, 234), (3, 619, 858), (4, 607, 715)],
    """SELECT away, count(*) FROM (
         SELECT min(abs(target - 24)) away FROM puzzles WHERE variant = 'standard' GROUP BY cards)
       WHERE away IN (1, 2) GROUP BY away""": [(1, 282), (2, 111)],
    f"""SELECT cards, max(solution_count), sum(solution_count = 1) FROM puzzles WHERE {GAME}""": [
        ("2 4 8 10", 11, 515)
    ],
    f"""SELECT min(a + 0, b + 0), operator, max(a + 0, b + 0), count(*) FROM steps
        WHERE {GAME} AND rank = 1 AND step = 3 GROUP BY 1, 2, 3 ORDER BY 4 DESC LIMIT 1""": [
        (3, "*", 8, 179)
    ],
    f"SELECT max(value), cards FROM steps WHERE {GAME}": [(169, "1 7 13 13")],
}
