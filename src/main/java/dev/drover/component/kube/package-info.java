/** The {@code kube:} component, and the cached view of the cluster that the other components build on. */
@NullMarked
package dev.drover.component.kube;

import org.jspecify.annotations.NullMarked;
