"""Convolutions in C as an operation of PyTorch's, which train faster on a CPU."""

import ctypes
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

PANEL = 16
LINE = torch.tensor([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
TERMS = torch.kron(LINE, LINE)


def call(function: Any, *arguments: int | Tensor | None) -> None:
    function(*(ctypes.c_void_p(a.data_ptr()) if isinstance(a, Tensor) else a for a in arguments))


class Kernels:
    """Stands in for model.convolve, given the library that batches.c makes."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path.resolve()))

    def spread(self, weights: Tensor) -> Tensor:
        """From outputs × inputs × 3 × 3 to the order of ai/kernels.h."""
        panels = weights.reshape(len(weights) // PANEL, PANEL, -1, 9).permute(3, 0, 2, 1)
        return TERMS @ panels.reshape(9, -1)

    def blame(self, x: Tensor, gradient: Tensor, bias: Tensor) -> Tensor:
        """Returns the weights' gradient, and fills in the bias's."""
        (count, size, _, inputs), width = x.shape, gradient.shape[3]
        terms = torch.zeros(36, inputs * width)
        call(self.library.run_blame, count, size, inputs, width, x, gradient, terms, bias)
        return (TERMS.T @ terms).view(3, 3, inputs, -1).permute(3, 2, 0, 1)

    def forward(self, terms: Tensor, x: Tensor, bias: Tensor, add: Tensor | None) -> Tensor:
        """Rectifies, convolves and adds."""
        (count, size, _, inputs), outputs = x.shape, bias.shape[1]
        out = torch.empty(count, size, size, outputs)
        call(self.library.run_forward, count, size, inputs, outputs, terms, bias, x, add, out)
        return out

    def __call__(self, layer: nn.Conv2d, x: Tensor, bias: Tensor, add: Tensor | None) -> Tensor:
        out: Tensor = Operation.apply(self, x.contiguous(), layer.weight, bias.contiguous(), add)
        return out


class Operation(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, kernels: Kernels, x: Tensor, weights: Tensor, bias: Tensor, add: Tensor | None
    ) -> Tensor:
        ctx.kernels = kernels
        ctx.save_for_backward(x, weights)
        return kernels.forward(kernels.spread(weights), x, bias, add)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, weights = ctx.saved_tensors
        gradient = gradients[0].contiguous()
        bias = torch.zeros(len(x), len(weights))
        blame = ctx.kernels.blame(x, gradient, bias)

        back = torch.empty_like(x) if ctx.needs_input_grad[1] else None
        if back is not None:
            transposed = ctx.kernels.spread(weights.transpose(0, 1).flip(2, 3))
            count, size, _, width = x.shape
            call(
                ctx.kernels.library.run_backward, count, size, width, transposed, x, gradient, back
            )
        return None, back, blame, bias, gradient if ctx.needs_input_grad[4] else None
