/* Races on purpose. In an `unprotected` run, an operation that touches only stocks goes without its
 * lock, so updates get lost. In any other run, these calls are the plain ones:
 *
 *   throng_enter_stocks(self, &till->guard);
 *   const int64_t cash = throng_stock_load(self, &till->cash);
 *   throng_stock_store(self, &till->cash, cash, cash + price);
 *   throng_leave_stocks(self, &till->guard);
 *
 * No barrier may read such a stock, and nothing but numbers may rest on it. */
#ifndef THRONG_RACES_H
#define THRONG_RACES_H

#include "throng/protected.h"

THRONG_BEGIN_API

/* Before the run: says that the model has such operations, without which an unprotected run is
 * refused. Returns whether this run is one. */
bool throng_offer_races(throng_sim *sim);
/* Whether this is a step of an unprotected run. */
bool throng_is_unprotected(const throng_agent *self);

void throng_enter_stocks(throng_agent *self, throng_protected *guard);
void throng_leave_stocks(throng_agent *self, throng_protected *guard);

/* Every step that touches such a stock uses these two, under a lock or not: each is a move of its
 * own in a schedule. `seen` is what was loaded. If the stock no longer holds that, an update is
 * lost; the run then fails at its end, unless the model's own checks fail it first. */
int64_t throng_stock_load(throng_agent *self, const throng_stock *stock);
void throng_stock_store(throng_agent *self, throng_stock *stock, int64_t seen, int64_t value);

/* In an unprotected run, between a test and the act that rests on it: lets others get in. */
void throng_dawdle(throng_agent *self);
/* Fails an unprotected run with what a check has found, and explains how that came about. */
void throng_fail_race(throng_agent *self, const char *format, ...) THRONG_PRINTF(2, 3);

THRONG_END_API

#endif
