/* Puts a file into a plugin as the array @name, up to name_end. It is read as it is first used. */
#pragma once

#ifdef _WIN32
#define QP_EMBED_SECTION ".section .rdata,\"dr\"\n"
#define QP_EMBED_HIDDEN
#else
#define QP_EMBED_SECTION ".section .rodata\n"
#define QP_EMBED_HIDDEN __attribute__ ((visibility ("hidden")))
#endif

#define QP_EMBED(type, name, path)                                                                 \
  __asm__(QP_EMBED_SECTION ".balign 64\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.text"); \
  extern const type name[] QP_EMBED_HIDDEN, name##_end[] QP_EMBED_HIDDEN
