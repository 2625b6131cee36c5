/** The decisions behind {@code routes/common/webhooks.camel.yaml}: what is stored, and what is sent next. */
@NullMarked
package dev.drover.component.webhook.model;

import org.jspecify.annotations.NullMarked;
