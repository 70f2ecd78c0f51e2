"""Finding the fight that a file claims to be a record of."""

from storage.database import Reader, Transaction


async def sealed_with(db: Reader, commitment: str) -> int | None:
    """The id of the fight whose first seed has that commitment."""
    row = await db.one(
        "SELECT id FROM fights INDEXED BY fights_by_seal"
        " WHERE json_extract(seeds, '$[0].commitment') = ?",
        (commitment,),
    )
    return row[0] if row else None


async def keep_fingerprint(tx: Transaction, fight: int, fingerprint: str) -> None:
    await tx.run("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (fight, fingerprint))


async def former_fingerprints(db: Reader, fight: int) -> list[str]:
    """Those that the fight's record had before people were removed from it."""
    rows = await db.all("SELECT hash FROM fingerprints WHERE fight_id = ?", (fight,))
    return [fingerprint for (fingerprint,) in rows]
