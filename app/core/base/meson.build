# Files, folders, language and sounds.
uses = [api]
sources = files('qp-file.c', 'qp-language.c', 'qp-paths.c', 'qp-synth.c', 'qp-write-queue.c')
