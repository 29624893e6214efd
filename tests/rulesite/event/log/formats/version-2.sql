-- A version 2 log, with example judges. Never change it: later releases must open it.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE cards (
            game TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            definition TEXT NOT NULL, earlier TEXT NOT NULL DEFAULT '[]', checksum INTEGER,
            PRIMARY KEY (game, key)
        );
INSERT INTO "cards" VALUES('kravestorm','bog brute','Bog Brute','card "Bog Brute": kraver, hp 5, attack 4, attack cost 1','[]',2708032559);
INSERT INTO "cards" VALUES('kravestorm','thornback','Thornback','card "Thornback": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker','[]',3878422044);
CREATE TABLE links (
            code TEXT PRIMARY KEY,
            size INTEGER NOT NULL,
            text TEXT NOT NULL
        );
INSERT INTO "links" VALUES('fbistzjtpniwzcxx',1000,'game kravestorm
');
CREATE TABLE readings (
            game TEXT NOT NULL,
            question TEXT NOT NULL,
            reading TEXT NOT NULL, earlier TEXT NOT NULL DEFAULT '[]', checksum INTEGER,
            PRIMARY KEY (game, question)
        );
INSERT INTO "readings" VALUES('kravestorm','max-hp-gain','both','["both", ""]',4098175941);
CREATE TABLE rulings (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            uid TEXT NOT NULL UNIQUE
        , former INTEGER NOT NULL DEFAULT 0, checksum INTEGER);
INSERT INTO "rulings" VALUES(1,'kravestorm','11111111111111111111111111111111',0,2555111303);
INSERT INTO "rulings" VALUES(2,'kravestorm','22222222222222222222222222222222',0,364330434);
CREATE TABLE versions (
            ruling INTEGER NOT NULL REFERENCES rulings,
            number INTEGER NOT NULL,
            question TEXT NOT NULL,
            answer TEXT NOT NULL,
            judge TEXT NOT NULL,
            event TEXT NOT NULL,
            tags TEXT NOT NULL,
            edition TEXT NOT NULL,
            saved TEXT NOT NULL,
            scenario TEXT NOT NULL,
            wording TEXT NOT NULL,
            withdrawn INTEGER NOT NULL,
            note TEXT NOT NULL, editor TEXT NOT NULL DEFAULT '', verdict TEXT NOT NULL DEFAULT '', caveats TEXT NOT NULL DEFAULT '[]', confirmed INTEGER NOT NULL DEFAULT 0, damage TEXT NOT NULL DEFAULT '', checksum INTEGER,
            PRIMARY KEY (ruling, number)
        );
INSERT INTO "versions" VALUES(1,1,'How much reaches the Capital?','Three.','Ana','Example Cup','["wasted"]','Plain-language','2026-12-25T13:12:41+00:00','game kravestorm

card "Bog Brute": kraver, hp 5, attack 4, attack cost 1
card "Thornback": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker

scenario "Spill-over through a Wasted defender"
  question "Does Thornback strike back, and how much reaches the Capital?"
  player Ana
    nekthar 1
    garrison "Bog Brute"
  player Ben
    garrison "Thornback" (wasted)
  turn Ana, attack phase

  Ana attacks Ben with "Bog Brute"

  expect "Thornback" in Ben''s discard
  expect Ben has hp 17
  expect "Bog Brute" has hp 5
  expect rule 17.3.10
  expect "Bog Brute" is exhausted
  expect Ana has nekthar 0
  expect rule 16.5.1
  expect rule 17.3.7
  expect rule 17.3.11
  expect rule 17.3.14
','{}',0,'','','','[]',0,'',1940134248);
INSERT INTO "versions" VALUES(1,2,'How much reaches the Capital?','**Three.**

See 17.3.10 on "Wasted".','Zoë','Example Cup','["wasted", "attacks"]','Plain-language','2026-12-25T13:12:41+00:00','game kravestorm

card "Bog Brute": kraver, hp 5, attack 4, attack cost 1
card "Thornback": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker

scenario "Spill-over through a Wasted defender"
  question "Does Thornback strike back, and how much reaches the Capital?"
  player Ana
    nekthar 1
    garrison "Bog Brute"
  player Ben
    garrison "Thornback" (wasted)
  turn Ana, attack phase

  Ana attacks Ben with "Bog Brute"

  expect "Thornback" in Ben''s discard
  expect Ben has hp 17
  expect "Bog Brute" has hp 5
  expect rule 17.3.10
  expect "Bog Brute" is exhausted
  expect Ana has nekthar 0
  expect rule 16.5.1
  expect rule 17.3.7
  expect rule 17.3.11
  expect rule 17.3.14
','{}',0,'Added the rule.','','','[]',0,'',17110130);
INSERT INTO "versions" VALUES(2,1,'How much reaches the Capital?','Three.','Ana','Example Cup','["wasted"]','Plain-language','2026-12-25T13:12:41+00:00','game kravestorm

card "Bog Brute": kraver, hp 5, attack 4, attack cost 1
card "Thornback": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker

scenario "Spill-over through a Wasted defender"
  question "Does Thornback strike back, and how much reaches the Capital?"
  player Ana
    nekthar 1
    garrison "Bog Brute"
  player Ben
    garrison "Thornback" (wasted)
  turn Ana, attack phase

  Ana attacks Ben with "Bog Brute"

  expect "Thornback" in Ben''s discard
  expect Ben has hp 17
  expect "Bog Brute" has hp 5
  expect rule 17.3.10
  expect "Bog Brute" is exhausted
  expect Ana has nekthar 0
  expect rule 16.5.1
  expect rule 17.3.7
  expect rule 17.3.11
  expect rule 17.3.14
','{}',0,'','','','[]',0,'',1181852561);
INSERT INTO "versions" VALUES(2,2,'How much reaches the Capital?','Three.','Ben','Example Cup','["wasted"]','Plain-language','2026-12-25T13:12:41+00:00','game kravestorm

card "Bog Brute": kraver, hp 5, attack 4, attack cost 1
card "Thornback": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker

scenario "Spill-over through a Wasted defender"
  question "Does Thornback strike back, and how much reaches the Capital?"
  player Ana
    nekthar 1
    garrison "Bog Brute"
  player Ben
    garrison "Thornback" (wasted)
  turn Ana, attack phase

  Ana attacks Ben with "Bog Brute"

  expect "Thornback" in Ben''s discard
  expect Ben has hp 17
  expect "Bog Brute" has hp 5
  expect rule 17.3.10
  expect "Bog Brute" is exhausted
  expect Ana has nekthar 0
  expect rule 16.5.1
  expect rule 17.3.7
  expect rule 17.3.11
  expect rule 17.3.14
','{}',1,'A duplicate.','','','[]',0,'',3450673262);
INSERT INTO "versions" VALUES(2,3,'How much reaches the Capital?','Three.','Ana','Example Cup','["wasted"]','Plain-language','2026-12-25T13:12:41+00:00','game kravestorm

card "Bog Brute": kraver, hp 5, attack 4, attack cost 1
card "Thornback": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker

scenario "Spill-over through a Wasted defender"
  question "Does Thornback strike back, and how much reaches the Capital?"
  player Ana
    nekthar 1
    garrison "Bog Brute"
  player Ben
    garrison "Thornback" (wasted)
  turn Ana, attack phase

  Ana attacks Ben with "Bog Brute"

  expect "Thornback" in Ben''s discard
  expect Ben has hp 17
  expect "Bog Brute" has hp 5
  expect rule 17.3.10
  expect "Bog Brute" is exhausted
  expect Ana has nekthar 0
  expect rule 16.5.1
  expect rule 17.3.7
  expect rule 17.3.11
  expect rule 17.3.14
','{}',1,'Checked','Zoë','Thornback is destroyed and Ben''s Capital goes from 20 to 17 HP. (16.5.1, 17.3.7, 17.3.11, 17.3.10, 17.3.14)','["An example caveat."]',0,'',434998627);
CREATE INDEX link_sizes ON links (size);
CREATE TRIGGER rulings_edited AFTER UPDATE ON rulings
                WHEN new.checksum = old.checksum
                BEGIN UPDATE rulings SET checksum = NULL WHERE rowid = new.rowid; END;
CREATE TRIGGER versions_edited AFTER UPDATE ON versions
                WHEN new.checksum = old.checksum
                BEGIN UPDATE versions SET checksum = NULL WHERE rowid = new.rowid; END;
CREATE TRIGGER cards_edited AFTER UPDATE ON cards
                WHEN new.checksum = old.checksum
                BEGIN UPDATE cards SET checksum = NULL WHERE rowid = new.rowid; END;
CREATE TRIGGER readings_edited AFTER UPDATE ON readings
                WHEN new.checksum = old.checksum
                BEGIN UPDATE readings SET checksum = NULL WHERE rowid = new.rowid; END;
COMMIT;
