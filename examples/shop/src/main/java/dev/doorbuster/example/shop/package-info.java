/** A small shop. It uses only the starter and the library's public API. */
@NullMarked
package dev.doorbuster.example.shop;

import org.jspecify.annotations.NullMarked;
