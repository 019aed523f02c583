"""Trains the network in a run's folder, from its checkpoint or else from its weights.bin."""

import argparse
import copy
import os
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import torch
from kernels import Kernels
from model import ILLEGAL, Network, Outputs
from samples import Batch, Stream
from soap import Soap
from torch import Tensor, nn
from torch.nn import functional
from weights import read_weights, write_weights

BATCH = 16  # of one size of board
BATCHES = 4  # in a step
WEIGHTS = {
    "policy": 1,
    "soft": 2,
    "move": 2.5,
    "ownership": 4,
    "lead": 1,
    "winrate": 0.5,
    "doubt": 0.03,
    "trunk": 0.7,
}
SOFTNESS = 3  # a policy at this temperature also ranks the unlikely moves
CAPACITY = 60000  # uses that wait to be drawn
DRAINING = 0.06  # the last share of a run, which uses those up
WARM_UP_STEPS = 100
AVERAGED_STEPS = 200
REPORT_SECONDS = 120


@dataclass
class Run:
    """All that a checkpoint holds."""

    network: Network
    average: Network  # over the last steps: this is what the engine gets
    mimic: nn.Linear  # from our trunk to the teacher's, only to be learnt from
    optimisers: list[Soap] = field(default_factory=list)
    steps: int = 0
    labelled: int = 0
    seconds: float = 0


def start_run(network: Network, teacher_width: int) -> Run:
    run = Run(network, copy.deepcopy(network), nn.Linear(network.width, teacher_width))
    for tensor in run.mimic.parameters():
        tensor.data.zero_()
    run.optimisers = [Soap(tensor) for tensor in (*network.parameters(), *run.mimic.parameters())]
    return run


def find_losses(out: Outputs, mimic: nn.Linear, batch: Batch) -> dict[str, Tensor]:
    """Those against the teacher are 0 where the network agrees with it."""
    legal = out.policy.detach() > ILLEGAL

    def diverge(logits: Tensor, share: Tensor) -> Tensor:
        entropy = (torch.special.entr(share) + torch.special.entr(1 - share)).mean()
        return functional.binary_cross_entropy_with_logits(logits, share) - torch.as_tensor(entropy)

    def compare(temperature: float) -> Tensor:
        ours, theirs = (
            (logits / temperature).masked_fill(~legal, -1e3).log_softmax(1)
            for logits in (out.policy, batch["policy"])
        )
        return functional.kl_div(ours, theirs, reduction="batchmean", log_target=True)

    played = batch["move"].clamp(min=0)[:, None]
    known = (batch["move"] >= 0) & legal.gather(1, played)[:, 0]
    hinted = out.trunk.gather(1, batch["hinted"][..., None].expand(-1, -1, out.trunk.shape[2]))
    trunk = batch["trunk"].float()
    # Judged halfway to the teacher's lead, the spread takes in a part of the network's own error.
    lead = batch["lead"].lerp(out.lead.detach(), 0.5)
    return {
        "policy": compare(1),
        "soft": compare(SOFTNESS),
        "move": -(out.policy.log_softmax(1).gather(1, played)[:, 0] * known).mean(),
        "ownership": diverge(2 * out.ownership, (batch["ownership"].clamp(-1, 1) + 1) / 2),
        "lead": functional.huber_loss(out.lead / 8, batch["lead"] / 8, delta=0.4),
        "winrate": diverge((lead + batch["komi"]) / out.spread, batch["winrate"]),
        "doubt": ((out.lead.detach() - batch["lead"]).abs() / out.doubt + out.doubt.log()).mean(),
        "trunk": functional.mse_loss(mimic(hinted), trunk) / trunk.var((0, 1)).mean(),
    }


def finish_step(run: Run, rate: float) -> None:
    run.steps += 1
    torch.nn.utils.clip_grad_norm_(run.network.parameters(), 20)
    for optimiser in run.optimisers:
        optimiser.step(rate * min(1, run.steps / WARM_UP_STEPS))
    for mean, tensor in zip(run.average.parameters(), run.network.parameters(), strict=True):
        mean.data.lerp_(tensor.data, 1 / min(AVERAGED_STEPS, 1 + run.steps / 4))


def save(run: Run, folder: Path) -> None:
    kernels, run.network.run = run.network.run, run.average.run
    torch.save(run, folder / "checkpoint.part")
    run.network.run = kernels
    (folder / "checkpoint.part").replace(folder / "checkpoint")
    write_weights(run.average, folder / "weights.bin")


def count_seconds(stream: Stream) -> float:
    """Processor time, the labeller's too: a run that is paused or crowded out loses nothing."""
    ticks = Path(f"/proc/{stream.process.pid}/stat").read_text().split()[13:15]
    return time.process_time() + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="as the command 'run' lays it out")
    parser.add_argument("--hours", type=float, required=True, help="of processor time, in all")
    parser.add_argument("--rate", type=float, default=4e-4, help="at first; it falls to nothing")
    options = parser.parse_args()
    folder = options.folder
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    files = [str(folder / name) for name in ("go-train", "teacher", "games")]
    stream = Stream([files[0], "label", *files[1:], str(random.getrandbits(40))])
    if (folder / "checkpoint").exists():
        run = torch.load(folder / "checkpoint", weights_only=False)
    else:
        run = start_run(read_weights(folder / "weights.bin"), stream.draw(1, 0)["trunk"].shape[2])
    run.network.run = Kernels(folder / "libgo-batches.so")
    history: dict[str, list[float]] = defaultdict(list)
    start, reported, labelled = count_seconds(stream) - run.seconds, run.seconds, run.labelled

    while (left := 1 - run.seconds / 3600 / options.hours) > 0:
        capacity = min(CAPACITY * min(1, left / DRAINING), 4000 + 2 * stream.labelled)
        for _ in range(BATCHES):
            batch = stream.draw(BATCH, int(capacity))
            losses = find_losses(run.network(batch["planes"]), run.mimic, batch)
            total = torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
            torch.autograd.backward(total / BATCHES)
            for name, loss in losses.items():
                history[f"{batch['planes'].shape[1]}.{name}"].append(loss.item())
        finish_step(run, options.rate * min(1, 1.5 * left))

        run.seconds, run.labelled = count_seconds(stream) - start, labelled + stream.labelled
        if run.seconds > min(reported + REPORT_SECONDS, 3600 * options.hours):
            reported = run.seconds
            save(run, folder)
            print(
                f"{run.seconds / 3600:.2f} h, {run.labelled} labelled,",
                f"{run.steps * BATCH * BATCHES} used:",
                *(f"{name} {sum(v) / len(v):.3f}" for name, v in sorted(history.items())),
                flush=True,
            )
            history.clear()
    stream.process.kill()


if __name__ == "__main__":
    main()
