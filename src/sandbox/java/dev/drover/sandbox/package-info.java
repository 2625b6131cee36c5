/** A local control plane, and the demo and benchmarks that run on it. None of this is in the product's jar. */
@NullMarked
package dev.drover.sandbox;

import org.jspecify.annotations.NullMarked;
