/* A convolution and its gradients, over batches, for kernels.py to load. */
#pragma once

#include <gmodule.h>

/* Images are square, and come @count at a time. @bias has a row for each. */
G_MODULE_EXPORT void run_forward (int count, int size, int n_inputs, int n_outputs,
                                  const void *weights, const float *bias, const float *input,
                                  const float *residual, float *output);

/* From the gradient of the output, that of the input. @weights are those of the transpose. */
G_MODULE_EXPORT void run_backward (int count, int size, const void *weights, const float *input,
                                   const float *gradient, float *output);

/* Adds to the gradients of the @weights and of each image's @bias. */
G_MODULE_EXPORT void run_blame (int count, int size, int n_inputs, const float *input,
                                const float *gradient, float *weights, float *bias);
