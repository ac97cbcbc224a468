-- Written from metadata.py and views.py by `make schema`.
CREATE TABLE stored_hand ( id INTEGER NOT NULL, variant TEXT NOT NULL, hand_size INTEGER NOT NULL, cards TEXT NOT NULL, deals INTEGER NOT NULL, PRIMARY KEY (id) );
CREATE TABLE stored_puzzle ( hand_id INTEGER NOT NULL, target INTEGER NOT NULL, solution_count INTEGER, skill INTEGER, difficulty_tenths INTEGER, one_solution TEXT, PRIMARY KEY (hand_id, target) ) WITHOUT ROWID;
CREATE TABLE stored_solution ( hand_id INTEGER NOT NULL, target INTEGER NOT NULL, rank INTEGER NOT NULL, expression TEXT NOT NULL, PRIMARY KEY (hand_id, target, rank) ) WITHOUT ROWID;
CREATE TABLE stored_coverage ( variant TEXT NOT NULL, hand_size INTEGER NOT NULL, min_target INTEGER, max_target INTEGER, solutions TEXT NOT NULL DEFAULT 'all' );
CREATE TABLE stored_digest ( variant TEXT NOT NULL, hand_size INTEGER NOT NULL, target INTEGER NOT NULL, sha256 TEXT NOT NULL, PRIMARY KEY (variant, hand_size, target) ) WITHOUT ROWID;
CREATE TABLE stored_target ( variant TEXT NOT NULL, hand_size INTEGER NOT NULL, target INTEGER NOT NULL, PRIMARY KEY (variant, hand_size, target) ) WITHOUT ROWID;
CREATE TABLE stored_model ( name TEXT NOT NULL );
CREATE TABLE stored_deck ( name TEXT NOT NULL, cards TEXT NOT NULL );
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, PRIMARY KEY (version_num) );
CREATE UNIQUE INDEX stored_hand_by_cards ON stored_hand (variant, cards);
CREATE INDEX stored_hand_by_size ON stored_hand (variant, hand_size);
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
