package dev.drover.component.helm.model;

/** What a chart's repository wants to see, from the keys of a Secret. Each is empty if not given. */
public record ChartCredentials(
        String username, String password, String ca, String certificate, String key, String dockerConfig) {
    public static final ChartCredentials NONE = new ChartCredentials("", "", "", "", "", "");

    @Override
    public String toString() {
        return "ChartCredentials[hidden]";
    }
}
