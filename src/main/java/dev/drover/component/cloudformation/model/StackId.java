package dev.drover.component.cloudformation.model;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This record holds a parsed stack ARN. An ARN identifies one stack permanently, whereas a later stack may reuse the
 * name.
 */
public record StackId(String arn, String partition, String region, String account, String name) {
    private static final Pattern ARN =
            Pattern.compile("arn:([-a-z]+):cloudformation:([-a-z0-9]+):(\\d+):stack/([^/\\s]+)/\\S+");

    public static Optional<StackId> parse(String text) {
        Matcher arn = ARN.matcher(text);
        return arn.matches()
                ? Optional.of(new StackId(text, arn.group(1), arn.group(2), arn.group(3), arn.group(4)))
                : Optional.empty();
    }

    /** Returns the last part of the ARN, which distinguishes this stack from other stacks of the same name. */
    public String uuid() {
        return arn.substring(arn.lastIndexOf('/') + 1);
    }

    public String consoleUrl() {
        String host = switch (partition) {
            case "aws-cn" -> "console.amazonaws.cn";
            case "aws-eusc" -> region + ".console.amazonaws-eusc.eu";
            case "aws-us-gov" -> "console.amazonaws-us-gov.com";
            default -> region + ".console.aws.amazon.com";
        };
        return "https://%s/cloudformation/home?region=%s#/stacks/stackinfo?stackId=%s"
                .formatted(host, region, arn.replace(":", "%3A").replace("/", "%2F"));
    }

    @Override
    public String toString() {
        return arn;
    }
}
