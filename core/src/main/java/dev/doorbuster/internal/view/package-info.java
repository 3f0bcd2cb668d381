/** Each node's picture of a campaign, which refuses a crowd with no I/O. It never grants. */
@NullMarked
package dev.doorbuster.internal.view;

import org.jspecify.annotations.NullMarked;
