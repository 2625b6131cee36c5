package dev.drover.capability.releases;

import dev.drover.component.helm.model.HelmText;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.retry.Backoff;

/**
 * This record holds the limits that the route {@code release-loop-policy} sets for a release whose request (its chart
 * and values) keeps changing. That suggests a loop, in which each Helm operation causes the next.
 *
 * @param freeRequests how many different requests in a row go to Helm with no wait
 * @param backoff the wait before each further request
 */
public record LoopPolicy(int freeRequests, Backoff backoff) {

    /**
     * Parses the route variables {@code loopRequests} and {@code loopBackoff}.
     *
     * @throws DroverException if either is not well-formed
     */
    public static LoopPolicy of(String requests, String backoff) {
        int freeRequests = count("loopRequests", requests);
        String advice = "The variable loopBackoff is \"%s\". Give it the first wait and the longest, as in 1m..1h."
                .formatted(backoff);
        String[] waits = backoff.split("\\.\\.", -1);
        if (waits.length != 2) {
            throw new DroverException(advice);
        }
        try {
            return new LoopPolicy(freeRequests, new Backoff(HelmText.timeout(waits[0]), HelmText.timeout(waits[1])));
        } catch (DroverException e) {
            throw new DroverException(advice, e);
        }
    }

    /** Parses a route variable that holds a count. */
    static int count(String variable, String text) {
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw new DroverException(
                    "The variable %s is \"%s\". Give it a number, 1 or more.".formatted(variable, text));
        }
        return Integer.parseInt(text);
    }
}
