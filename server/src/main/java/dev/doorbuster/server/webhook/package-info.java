/** Posts events to the shop as Standard Webhooks, on top of the library's subscriptions. */
@NullMarked
package dev.doorbuster.server.webhook;

import org.jspecify.annotations.NullMarked;
