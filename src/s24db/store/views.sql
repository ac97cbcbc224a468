-- The stored views. Their text is part of the format, and `verify` compares it.
--
-- Every client parses them for itself, so they keep to what both SQLite 3.8.2 and DuckDB read. That
-- rules out WITH, a list of column names after the view's name, and CROSS JOIN with ON. No view uses
-- another, as a user may have a table of their own under a view's name.
--
-- CROSS JOIN makes SQLite find the hand first, so that queries use an index without ANALYZE. CAST
-- gives a computed column a type. Without one, it would never equal a number that a client such as
-- Datasette passes as text.
--
-- A card is picked out by widening each space to 32 characters, which is more than the cards of any
-- hand take together. Then the nth window of that width holds the nth card and no other. The LIMIT in
-- hand_cards keeps SQLite from copying a whole query once for each position.

CREATE VIEW classic AS
SELECT cards,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 1 * 32 - 31, 32)), '') AS INTEGER) AS card1,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 2 * 32 - 31, 32)), '') AS INTEGER) AS card2,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 3 * 32 - 31, 32)), '') AS INTEGER) AS card3,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 4 * 32 - 31, 32)), '') AS INTEGER) AS card4,
    deals, CAST(p.hand_id IS NOT NULL AS INTEGER) AS solvable,
    CAST(CASE WHEN p.hand_id IS NULL THEN 0 ELSE p.solution_count END AS INTEGER) AS solution_count,
    CASE p.skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication' WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE WHEN difficulty_tenths >= 950 THEN 'expert'
        WHEN difficulty_tenths >= 750 THEN 'hard'
        WHEN difficulty_tenths >= 400 THEN 'medium'
        WHEN difficulty_tenths >= 0 THEN 'easy' END AS grade,
    coalesce(s.expression, one_solution) AS expression
FROM stored_hand h CROSS JOIN stored_target t
LEFT JOIN stored_puzzle p ON p.hand_id = h.id AND p.target = t.target
LEFT JOIN stored_solution s ON s.hand_id = h.id AND s.target = 24 AND s.rank = 1
WHERE h.variant = 'standard' AND h.hand_size = 4
    AND t.variant = 'standard' AND t.hand_size = 4 AND t.target = 24;

CREATE VIEW outcomes AS
SELECT h.variant AS variant, h.hand_size AS hand_size, cards,
    t.target AS target, deals, CAST(p.hand_id IS NOT NULL AS INTEGER) AS solvable,
    CAST(CASE WHEN p.hand_id IS NULL THEN 0 ELSE p.solution_count END AS INTEGER) AS solution_count,
    CASE p.skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication' WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE WHEN difficulty_tenths >= 950 THEN 'expert'
        WHEN difficulty_tenths >= 750 THEN 'hard'
        WHEN difficulty_tenths >= 400 THEN 'medium'
        WHEN difficulty_tenths >= 0 THEN 'easy' END AS grade
FROM stored_hand h CROSS JOIN stored_target t
LEFT JOIN stored_puzzle p ON p.hand_id = h.id AND p.target = t.target
WHERE t.variant = h.variant AND t.hand_size = h.hand_size;

CREATE VIEW puzzles AS
SELECT variant, hand_size, cards, target, solution_count,
    CASE p.skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication' WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE WHEN difficulty_tenths >= 950 THEN 'expert'
        WHEN difficulty_tenths >= 750 THEN 'hard'
        WHEN difficulty_tenths >= 400 THEN 'medium'
        WHEN difficulty_tenths >= 0 THEN 'easy' END AS grade
FROM stored_hand h CROSS JOIN stored_puzzle p WHERE p.hand_id = h.id;

CREATE VIEW solutions AS
SELECT variant, hand_size, cards, p.target AS target,
    CAST(coalesce(s.rank, 1) AS INTEGER) AS rank, coalesce(s.expression, one_solution) AS expression
FROM stored_hand h CROSS JOIN stored_puzzle p
LEFT JOIN stored_solution s ON s.hand_id = p.hand_id AND s.target = p.target
WHERE p.hand_id = h.id AND coalesce(s.expression, one_solution) IS NOT NULL;

CREATE VIEW hands AS
SELECT variant, hand_size, cards, deals FROM stored_hand;

CREATE VIEW hand_cards AS
SELECT variant, hand_size, cards, CAST(place AS INTEGER) AS position,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), place * 32 - 31, 32)), '') AS INTEGER) AS card
FROM stored_hand CROSS JOIN (SELECT 1 AS place UNION ALL SELECT 2 AS place UNION ALL SELECT 3 AS place UNION ALL SELECT 4 AS place UNION ALL SELECT 5 AS place UNION ALL SELECT 6 AS place LIMIT 6) AS places
WHERE place <= hand_size;

CREATE VIEW coverage AS
SELECT variant, hand_size, min_target, max_target, solutions FROM stored_coverage;
