package dev.drover.component.cloudformation.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This record says in which AWS account and region a call is made. Routes may write it as a map. */
public record AwsTarget(
        @DataField("The region. It is required.") String region,

        @DataField("The IAM role that Drover assumes. Without it, Drover uses its own credentials.")
        String roleARN,

        @DataField("The IAM role that CloudFormation assumes, if any.")
        String serviceRoleARN)
        implements PlainData {
    /** The variable that the operations read if they lack the option {@code account}. */
    public static final String VARIABLE = "awsAccount";

    private static final Pattern ROLE = Pattern.compile("arn:[-a-z]+:iam::(\\d{12}):role/[\\w+=,.@/-]+");

    public AwsTarget {
        if (!region.matches("[a-z]+(-[a-z0-9]+)+")) {
            throw new DroverException("\"%s\" is not an AWS region".formatted(region));
        }
        if (!roleARN.isEmpty() && !isRole(roleARN)) {
            throw new DroverException("\"%s\" is not the ARN of an IAM role".formatted(roleARN));
        }
    }

    public static boolean isRole(String arn) {
        return ROLE.matcher(arn).matches();
    }

    /** Returns the ID of the role's account; empty for Drover's own credentials. */
    public Optional<String> accountId() {
        Matcher role = ROLE.matcher(roleARN);
        return role.matches() ? Optional.of(role.group(1)) : Optional.empty();
    }

    /** Returns the domain of AWS's endpoints, which differs between the partitions of AWS. */
    public static String domainOf(String region) {
        return switch (region.replaceFirst("-[a-z]+-\\d+$", "")) {
            case "cn" -> "amazonaws.com.cn";
            case "eusc-de" -> "amazonaws.eu";
            case "us-iso" -> "c2s.ic.gov";
            case "us-isob" -> "sc2s.sgov.gov";
            case "us-isof" -> "csp.hci.ic.gov";
            case "eu-isoe" -> "cloud.adc-e.uk";
            default -> "amazonaws.com";
        };
    }

    @Override
    public String toString() {
        return accountId().map(id -> id + " in ").orElse("") + region;
    }
}
