"""Trains the network for some minutes, from a checkpoint if there is one."""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

import torch
from kernels import load_kernels
from model import Network, Outputs
from samples import Batch, Folder, unpack
from soap import Soap
from torch import Tensor
from torch.nn import functional

BATCH = 32  # of one folder; a step has two
WEIGHTS = {"move": 0.25, "reply": 0.15, "policy": 1, "ownership": 4, "lead": 0.6, "winrate": 1}
WARM_UP_STEPS = 40
REPORT_SECONDS = 60


def find_losses(out: Outputs, batch: Batch) -> dict[str, Tensor]:
    """Those against the teacher are 0 where the network agrees with it."""
    played = {}
    if "moves" in batch:
        moves, replies = batch["moves"].unbind(1)
        legal = out.policy.gather(1, moves[:, None])[:, 0] > -50
        played = {
            "move": (functional.cross_entropy(out.policy, moves, reduction="none") * legal).mean(),
            "reply": functional.cross_entropy(out.reply, replies),
        }

    def diverge(logits: Tensor, share: Tensor) -> Tensor:
        entropy = (torch.special.entr(share) + torch.special.entr(1 - share)).mean()
        return functional.binary_cross_entropy_with_logits(logits, share) - torch.as_tensor(entropy)

    # Judged halfway to the teacher's lead, the spread takes in a part of the network's own error.
    lead = batch["lead"].lerp(out.lead, 0.5)
    return played | {
        "policy": functional.kl_div(
            out.policy.log_softmax(1), batch["policy"].float(), reduction="batchmean"
        ),
        "ownership": diverge(2 * out.ownership, (batch["ownership"].float().clamp(-1, 1) + 1) / 2),
        "lead": functional.huber_loss(out.lead / 8, batch["lead"] / 8, delta=0.5),
        "winrate": diverge((lead + batch["komi"]) / out.spread, batch["winrate"].clamp(0, 1)),
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("sources", nargs="+", metavar="FOLDER:SHARE", help="how often it is used")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--rates", type=float, nargs=2, required=True, help="first and last")
    parser.add_argument("--kernels", type=Path, help="go-winograd or go-tiles, to be faster")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    sources = [(Folder(Path(p)), int(n)) for p, n in (s.rsplit(":", 1) for s in options.sources)]

    network, seen = Network(load_kernels(options.kernels)) if options.kernels else Network(), 0
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint)
        network.load_state_dict(saved["weights"])
        seen = saved["seen"]
    optimisers = [Soap(weights) for weights in network.parameters()]
    history: dict[str, list[float]] = defaultdict(list)
    start = reported = time.monotonic()
    steps, done = 0, 0.0

    while done < 1:
        shares = [share * (len(folder) > 0) for folder, share in sources]
        for folder, _ in random.choices(sources, shares, k=2):
            batch = folder.draw(BATCH)
            losses = find_losses(network(unpack(batch["planes"])), batch)
            total = torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
            torch.autograd.backward(total / 2)
            seen += BATCH
            for name, loss in losses.items():
                history[f"{folder.path.name}.{name}"].append(loss.item())

        steps += 1
        done = (time.monotonic() - start) / 60 / options.minutes
        rate = options.rates[0] + (options.rates[1] - options.rates[0]) * min(done, 1)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 20)
        for optimiser in optimisers:
            optimiser.step(rate * min(1, steps / WARM_UP_STEPS))

        if done >= 1 or time.monotonic() > reported + REPORT_SECONDS:
            reported = time.monotonic()
            unfinished = options.checkpoint.with_suffix(".part")
            torch.save({"weights": network.state_dict(), "seen": seen}, unfinished)
            unfinished.replace(options.checkpoint)
            print(seen, *(f"{k} {sum(v) / len(v):.3f}" for k, v in history.items()), flush=True)
            history.clear()
            for folder, _ in sources:
                folder.refresh()


if __name__ == "__main__":
    main()
