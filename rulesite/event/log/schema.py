"""The database's layout. Its version is SQLite's `user_version`."""

#: Entry n takes a database from version n to n + 1. A released entry never changes: add another,
#: and a dump of the new version to tests/rulesite/logs/.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE rulings (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            uid TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE versions (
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
            note TEXT NOT NULL,
            PRIMARY KEY (ruling, number)
        )""",
        """CREATE TABLE cards (
            game TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            definition TEXT NOT NULL,
            PRIMARY KEY (game, key)
        )""",
        """CREATE TABLE readings (
            game TEXT NOT NULL,
            question TEXT NOT NULL,
            reading TEXT NOT NULL,
            PRIMARY KEY (game, question)
        )""",
        """CREATE TABLE links (
            code TEXT PRIMARY KEY,
            size INTEGER NOT NULL,
            text TEXT NOT NULL
        )""",
        "CREATE INDEX link_sizes ON links (size)",
    ),
    (
        "ALTER TABLE rulings ADD COLUMN former INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE versions ADD COLUMN editor TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE versions ADD COLUMN verdict TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE versions ADD COLUMN caveats TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE versions ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE versions ADD COLUMN damage TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE cards ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE readings ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]'",
        *(
            statement
            for table in ("rulings", "versions", "cards", "readings")
            for statement in (
                f"ALTER TABLE {table} ADD COLUMN checksum INTEGER",
                # A change that somebody makes through SQLite is meant, and is no damage.
                f"""CREATE TRIGGER {table}_edited AFTER UPDATE ON {table}
                WHEN new.checksum = old.checksum
                BEGIN UPDATE {table} SET checksum = NULL WHERE rowid = new.rowid; END""",
            )
        ),
    ),
)
