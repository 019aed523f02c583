"""The engine's own convolution as an operation of PyTorch's, which trains faster on a CPU."""

import ctypes
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

PANEL = 16
LINE = torch.tensor([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
TERMS = torch.kron(LINE, LINE)


def spread(weights: Tensor) -> Tensor:
    """From outputs × inputs × 3 × 3 to the order of ai/kernels.h."""
    panels = weights.reshape(len(weights) // PANEL, PANEL, -1, 9).permute(3, 0, 2, 1)
    return TERMS @ panels.reshape(9, -1)


def call(function: Any, *arguments: int | Tensor | None) -> None:
    function(*(ctypes.c_void_p(a.data_ptr()) if isinstance(a, Tensor) else a for a in arguments))


class Operation(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, library: ctypes.CDLL, x: Tensor, weights: Tensor, bias: Tensor, add: Tensor | None
    ) -> Tensor:
        count, size, _, inputs = x.shape
        out = torch.empty(count, size, size, len(weights))
        call(
            library.run_forward,
            count,
            size,
            inputs,
            len(weights),
            spread(weights),
            bias,
            x,
            add,
            out,
        )
        ctx.library = library
        ctx.save_for_backward(x, weights)
        return out

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, weights = ctx.saved_tensors
        gradient = gradients[0].contiguous()
        count, size, _, inputs = x.shape
        terms, bias = torch.zeros(36, inputs * len(weights)), torch.zeros(count, len(weights))
        call(ctx.library.run_blame, count, size, inputs, x, gradient, terms, bias)
        blame = (TERMS.T @ terms).view(3, 3, inputs, -1).permute(3, 2, 0, 1)

        back = torch.empty_like(x) if ctx.needs_input_grad[1] else None
        if back is not None:
            transposed = spread(weights.transpose(0, 1).flip(2, 3))
            call(ctx.library.run_backward, count, size, transposed, x, gradient, back)
        return None, back, blame, bias, gradient if ctx.needs_input_grad[4] else None


class Winograd:
    """Stands in for model.convolve, given the library that winograd.c makes."""

    def __init__(self, library: Path) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))

    def __call__(self, layer: nn.Conv2d, x: Tensor, bias: Tensor, add: Tensor | None) -> Tensor:
        out: Tensor = Operation.apply(
            self.library, x.contiguous(), layer.weight, bias.contiguous(), add
        )
        return out
