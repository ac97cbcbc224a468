-- Written from metadata.py by `make schema`.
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
