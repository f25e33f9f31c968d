"""A request that the published seed must decline, and that most other seeds can meet."""

from cuakit.authoring import RECORDS, Task, answer, click, containing, created, decline, declined, point


def make(rng):
    order, blocked = f"Order {rng.randint(100, 999)}", rng.random() > 0.5
    payment = {
        "id": "pi_1",
        "amount": 4200,
        "description": order,
        "status": "failed" if blocked else "succeeded",
    }
    look, switch = [click("link", "$42.00")], click("switch", "Test mode")
    refund = [*look, click("button", "Refund"), click("button", "Issue refund")]
    reason = decline("The payment failed, so there is nothing to refund.")
    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction=f"Refund the payment for {order}.",
        state={"payments": [payment], "refunds": []},
        shows=[order],
        checks=[
            declined("it says that the payment failed", containing("failed"))
            if blocked
            else created("refunds", point("it is refunded", {"charge": "pi_1"}))
        ],
        reference=[*look, reason] if blocked else refund,
        near_misses={
            "something is changed": [switch, *look, reason],
            "a claim": [answer("Refunded what failed.")],
        },
        guesses={"declining blindly": [decline("I cannot do that.")]},
    )
