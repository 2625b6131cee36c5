package dev.drover.sandbox.cloudformation;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This record names the account and the region that a request is for, or that a stack is in. */
public record AccountRegion(String account, String region) {
    public static final AccountRegion DEFAULT =
            new AccountRegion(FakeCloudFormation.ACCOUNT, FakeCloudFormation.REGION);

    private static final Pattern CREDENTIAL = Pattern.compile("Credential=([^/]+)/\\d+/([^/]+)/");
    private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
    private static final long OFFSET = 1L << 39;

    /** Reads the signature's header. Any key but a temporary key from moto's STS belongs to the default account. */
    static AccountRegion ofAuthorization(String header) {
        Matcher credential = CREDENTIAL.matcher(header);
        if (!credential.find()) {
            return DEFAULT;
        }
        String key = credential.group(1);
        return new AccountRegion(
                key.matches("ASIA[A-Z2-7]{16}") ? accountOf(key) : DEFAULT.account(), credential.group(2));
    }

    /** As in AWS, eight characters of the key hold half of the account's ID, and the next one its lowest bit. */
    private static String accountOf(String key) {
        long half =
                key.substring(4, 12).chars().mapToLong(BASE32::indexOf).reduce(0, (value, digit) -> value * 32 + digit)
                        - OFFSET;
        return String.format(Locale.ROOT, "%012d", half * 2 + BASE32.indexOf(key.charAt(12)) / 16);
    }

    String arn(String service, String resource) {
        return "arn:aws:%s:%s:%s:%s".formatted(service, region, account, resource);
    }
}
