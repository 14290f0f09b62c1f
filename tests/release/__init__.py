"""What release 327691a answered and stored, which every later version must still honour.

Answers may gain fields; nothing may be lost or changed. So when a test here fails, mend the code:
never edit data/ or record it again from newer code. record.py says how it was made.

To outlive any redesign, these files use only `webapp.create_app()`, its `close()`, BURROW_*
variables, `python -m webapp` and `time.time_ns`, and no shared fixture.
"""
