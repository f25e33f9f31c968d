# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import heapq
from datetime import UTC, date, datetime, time

import time_machine
from trytond.pool import Pool
from trytond.transaction import Transaction

from . import cases, founding, routine
from .office import jan

DATABASE = "books"


def morning(day: date) -> datetime:
    return datetime.combine(day, time(9), UTC)


def main() -> None:
    Pool.start()
    pool = Pool(DATABASE)
    pool.init()
    # Tryton would otherwise ask for the transaction to be started again, each time that it wants a lock.
    tables = [records._table for _, records in pool.iterobject() if hasattr(records, "_table")]
    with (
        time_machine.travel(morning(jan(1)), tick=False) as clock,
        Transaction().start(DATABASE, 0, _lock_tables=tables) as transaction,
        transaction.set_context(company=founding.found_company(), _skip_warnings=True),
    ):
        founding.set_up()
        waiting = [(next(story), n, story) for n, story in enumerate(routine.stories() + cases.stories())]
        heapq.heapify(waiting)
        while waiting:
            day, number, story = heapq.heappop(waiting)
            clock.move_to(morning(day))
            transaction.commit()  # which is when Tryton reads the clock for its timestamps
            if later := next(story, None):
                heapq.heappush(waiting, (later, number, story))


main()
