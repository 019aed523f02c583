/* Finds and loads the game plugins. A registry never changes, so any thread may read it. */
#pragma once

#include <qipan.h>

typedef struct QpRegistry QpRegistry;

QpRegistry *qp_registry_new (const char *const *dirs);
void qp_registry_free (QpRegistry *self);

/* The plugins in the usual folders. It lasts as long as the program. */
const QpRegistry *qp_registry_get_default (void);

/* In order of id, ending with NULL. Each table and part has its full size, whatever the plugin's
 * age, and `options` and `ai` are never NULL. */
const QpGame *const *qp_registry_get_games (const QpRegistry *self);

/* A sentence for each plugin that was skipped, ending with NULL. */
const char *const *qp_registry_get_problems (const QpRegistry *self);

const QpGame *qp_registry_find (const QpRegistry *self, const char *id, GError **error);
const QpGame *qp_registry_find_sgf (const QpRegistry *self, int sgf_game);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpRegistry, qp_registry_free)
