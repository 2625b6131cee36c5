/**
 * This package finds charts: in the charts folder, in Helm repositories and in OCI registries. Drover downloads charts
 * itself, because Helm follows redirects and an index's links to any address, and so cannot keep to the egress
 * allow-list.
 */
@NullMarked
package dev.drover.component.helm.chart;

import org.jspecify.annotations.NullMarked;
