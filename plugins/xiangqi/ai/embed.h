/* Puts a file into the plugin as the array @name, up to name_end. It is read as it is first used.
 */
#pragma once

#ifdef _WIN32
#define EMBED_SECTION ".section .rdata,\"dr\"\n"
#else
#define EMBED_SECTION ".section .rodata\n"
#endif

#define EMBED(type, name, path)                                                                    \
  __asm__(EMBED_SECTION ".balign 64\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.text");    \
  extern const type name[] EMBED_HIDDEN, name##_end[] EMBED_HIDDEN

#ifdef _WIN32
#define EMBED_HIDDEN
#else
#define EMBED_HIDDEN __attribute__ ((visibility ("hidden")))
#endif
