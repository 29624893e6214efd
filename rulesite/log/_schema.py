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
)
