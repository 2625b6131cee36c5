/**
 * This package works on the Kubernetes objects of a release without Helm: it finds and corrects drift, applies a chart's
 * CRDs, removes what failed revisions have left, and says what Helm is waiting for. The same code serves Drover's own
 * cluster and target clusters, and always acts as the account that Helm runs as.
 */
@NullMarked
package dev.drover.component.helm.objects;

import org.jspecify.annotations.NullMarked;
