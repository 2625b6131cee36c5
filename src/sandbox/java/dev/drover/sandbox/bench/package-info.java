/** {@code ./drover bench}: each benchmark beside its peer. */
@NullMarked
package dev.drover.sandbox.bench;

import org.jspecify.annotations.NullMarked;
