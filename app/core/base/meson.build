# Files, folders, language and sounds.
uses = [api, zlib]
sources = files('qp-file.c', 'qp-file-write.c', 'qp-language.c', 'qp-log-file.c', 'qp-paths.c', 'qp-synth.c', 'qp-write-queue.c')
