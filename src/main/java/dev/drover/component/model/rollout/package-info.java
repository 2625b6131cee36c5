/**
 * Works out how far a change to a resource's children has come, when it reaches its targets in stages. The routes in
 * {@code routes/common/rollout.camel.yaml} decide what follows.
 */
@NullMarked
package dev.drover.component.model.rollout;

import org.jspecify.annotations.NullMarked;
