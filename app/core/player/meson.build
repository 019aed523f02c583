# What chooses moves.
uses = [core_record]
sources = files('qp-computer.c', 'qp-player.c')
