/** Lets a route fill in a {@code *.template.yaml} file of its own. */
@NullMarked
package dev.drover.routing.template;

import org.jspecify.annotations.NullMarked;
