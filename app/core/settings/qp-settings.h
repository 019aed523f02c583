/* What the player has chosen, kept in a key file. Keys that this version does not know are kept.
 * The signal "look-changed" follows any change to how a board is drawn. */
#pragma once

#include "qp-clock.h"
#include "qp-painter.h"
#include "qp-write-queue.h"

/* Each plain setting is a property: see the table in qp-settings.c. */
#define QP_TYPE_SETTINGS (qp_settings_get_type ())
G_DECLARE_FINAL_TYPE (QpSettings, qp_settings, QP, SETTINGS, GObject)

#define QP_DEFAULT_LEVEL 3
#define QP_MAX_STRENGTH 99 /* either way; a game runs out of handicaps long before */

QpSettings *qp_settings_new (const char *path, QpWriteQueue *queue);

/* The language, or NULL. It is needed before all else. */
char *qp_settings_read_language (const char *path);

/* The theme of a player who has chosen none. It is not stored. */
void qp_settings_set_usual_theme (QpSettings *self, QpTheme theme);

gboolean qp_settings_get_flag (QpSettings *self, const char *property);
int qp_settings_get_number (QpSettings *self, const char *property);
void qp_settings_set_number (QpSettings *self, const char *property,
                             int number); /* kept in range */
char *qp_settings_get_text (QpSettings *self, const char *property);
QpTheme qp_settings_get_theme (QpSettings *self);
QpNumbering qp_settings_get_numbering (QpSettings *self);

/* The last New Game form. A level of 0 is a person. */
QpOptions *qp_settings_get_options (QpSettings *self, const QpGame *game);
void qp_settings_get_levels (QpSettings *self, const QpGame *game, int levels[2]);
void qp_settings_set_options (QpSettings *self, const QpGame *game, const QpOptions *options);
void qp_settings_set_levels (QpSettings *self, const QpGame *game, const int levels[2]);

/* Whether the computer follows the person's results; and its strength, as progress last had it. */
gboolean qp_settings_get_following (QpSettings *self, const QpGame *game);
void qp_settings_set_following (QpSettings *self, const QpGame *game, gboolean following);
int qp_settings_get_strength (QpSettings *self, const QpGame *game);
void qp_settings_set_strength (QpSettings *self, const QpGame *game, int strength);

QpTimeControl qp_settings_get_clock (QpSettings *self, const QpGame *game);
void qp_settings_set_clock (QpSettings *self, const QpGame *game, const QpTimeControl *control);

QpOptions *qp_settings_get_style (QpSettings *self, const QpGame *game);
void qp_settings_set_style (QpSettings *self, const QpGame *game, const QpOptions *style);

/* The puzzles that were solved before progress had files of its own, by the ids of their games. */
GStrv qp_settings_list_solved_games (QpSettings *self);
GStrv qp_settings_list_solved (QpSettings *self, const char *game_id);

/* An outside engine goes by its command. Its options are lines of NAME=VALUE. */
GStrv qp_settings_list_engines (QpSettings *self, const QpGame *game);
char *qp_settings_get_engine (QpSettings *self, const QpGame *game, const char *command,
                              int *seconds);
void qp_settings_set_engine (QpSettings *self, const QpGame *game, const char *command,
                             const char *options, int seconds);
void qp_settings_remove_engine (QpSettings *self, const QpGame *game, const char *command);

/* What it last called itself, or NULL. */
char *qp_settings_get_engine_name (QpSettings *self, const QpGame *game, const char *command);
void qp_settings_set_engine_name (QpSettings *self, const QpGame *game, const char *command,
                                  const char *name);

/* NULL is the built-in engine. */
char *qp_settings_get_analyst (QpSettings *self, const QpGame *game);
void qp_settings_set_analyst (QpSettings *self, const QpGame *game, const char *command);

/* URIs, the newest first. */
GStrv qp_settings_get_recent (QpSettings *self);
void qp_settings_add_recent (QpSettings *self, GFile *file);
