"""The tables of a class's question. `ClassQuestion` says what its columns mean."""

from sqlalchemy import Column, Index, Integer, Table, Text, UniqueConstraint

from webapp.infra.tables import metadata, owner_column

# Only the one that is up: a question that is replaced or put away is deleted.
questions = Table(
    "class_questions",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("class_id", "classes"),
    Column("lesson", Text),
    Column("round", Integer),
    # JSON: the fields of a `Posed`, and `led_at`.
    Column("position", Text, nullable=False),
    Column("vote", Integer, nullable=False),
    Column("stage", Text, nullable=False),
    UniqueConstraint("class_id", name="uq_class_questions_class"),
)

answers = Table(
    "class_answers",
    metadata,
    owner_column("seat_id", "seats", primary_key=True),
    Column("vote", Integer, primary_key=True),
    owner_column("question_id", "class_questions"),
    Column("answer", Text, nullable=False),
    Index("ix_class_answers_question", "question_id"),
)
