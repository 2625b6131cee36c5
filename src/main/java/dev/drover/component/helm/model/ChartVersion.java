package dev.drover.component.helm.model;

/** This record holds a chart's name and version, as its {@code Chart.yaml} gives them. */
public record ChartVersion(String name, String version) {

    /** Compares two charts as Helm does when it looks for one: v1.2.0 and 1.2 are both the version 1.2.0. */
    public boolean sameAs(ChartVersion other) {
        return name.equals(other.name)
                && withAllNumbers(version)
                        .replaceFirst("^v", "")
                        .equals(withAllNumbers(other.version).replaceFirst("^v", ""));
    }

    /** Adds zeros to a version such as 1.2, which a chart may have, but which is a range if a user asks for it. */
    static String withAllNumbers(String version) {
        return version.replaceFirst("^(v?\\d+)(?![.\\d])", "$1.0").replaceFirst("^(v?\\d+\\.\\d+)(?![.\\d])", "$1.0");
    }

    @Override
    public String toString() {
        return name + "-" + version;
    }
}
