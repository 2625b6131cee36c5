package dev.drover.routing.rbac;

import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.SourceLocation;

/**
 * This record holds an endpoint, with the values that reach it on one way through the routes.
 *
 * @param customStep the step in a custom file that is this endpoint, or that leads to it
 */
record EndpointUse(EndpointUri uri, RouteValues values, SourceLocation customStep) {
    String text(String option) {
        return uri.parameter(option).map(EndpointUri.Parameter::value).orElse("");
    }

    boolean isTrue(String option) {
        return text(option).equalsIgnoreCase("true");
    }

    Shape shape(String option) {
        return values.simple(text(option));
    }

    boolean isBuiltIn() {
        return !uri.location().equals(customStep);
    }
}
