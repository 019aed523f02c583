# What the player has chosen.
uses = [core_export]
sources = files('qp-settings-study.c', 'qp-settings.c', 'qp-settings-file.c')
