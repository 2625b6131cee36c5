/** The {@code api:} component: the two ends of an HTTP request that {@code platform-http} hands to a route. */
@NullMarked
package dev.drover.component.api;

import org.jspecify.annotations.NullMarked;
