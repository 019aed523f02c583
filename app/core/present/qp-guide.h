/* The diagrams of a game's page of rules. */
#pragma once

#include "qp-games.h"

/* The diagram of @topic, which has one. It is an error if the rules disagree with what the topic
 * says is allowed or refused. */
QpScene *qp_topic_build_scene (const QpGame *game, const QpTopic *topic, GError **error);
