package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import java.util.regex.Pattern;

/**
 * This record says where a chart comes from. The constructor validates every field, so none can be taken for a Helm
 * flag or name a file outside the charts folder. A text field that is not set is "".
 */
public record ChartSource(
        @DataField("The file name of a packaged chart in drover.addons.charts. Set this or the other fields.")
        String archive,

        @DataField("The URL of a Helm repository or an OCI registry.")
        String repository,

        @DataField("The chart's name in that repository.") String name,

        @DataField("One exact version or, where that is allowed, a range.")
        String version,

        @DataField("Whether the registry has no TLS.") boolean plainHTTP) {

    public static final Pattern REPOSITORY = Pattern.compile("(https?|oci)://[^/@\\s?#]+(/[^\\s?#]*)?");
    public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");
    public static final Pattern VERSION = Pattern.compile("v?\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.-]+)?(\\+[0-9A-Za-z.-]+)?");

    public ChartSource {
        if (archive.isEmpty()) {
            checkRemote(repository, name, version);
        } else if (!(repository + name + version).isEmpty()) {
            throw new DroverException("a chart is either an archive or in a repository");
        } else if (archive.isBlank() || archive.matches("\\.\\.?|(?s).*[/\\\\\\p{Cntrl}].*")) {
            // The pattern matches "." and "..", and any name with a slash, a backslash or a control character.
            throw new DroverException("pkgName \"%s\" is not a plain file name".formatted(archive));
        }
        repository = repository.replaceFirst("/+$", "");
    }

    public static ChartSource ofArchive(String file) {
        return new ChartSource(file, /* repository= */ "", /* name= */ "", /* version= */ "", /* plainHTTP= */ false);
    }

    public boolean remote() {
        return archive.isEmpty();
    }

    public boolean oci() {
        return repository.startsWith("oci://");
    }

    /** Whether the version is a range, which {@code helm:resolve} must turn into one version before Helm runs. */
    public boolean hasRange() {
        return remote() && !VERSION.matcher(version).matches();
    }

    public ChartSource withVersion(String exact) {
        return new ChartSource(archive, repository, name, ChartVersion.withAllNumbers(exact), plainHTTP);
    }

    /** Returns the text that identifies the chart. If this text changes, the release is upgraded. */
    public String identity() {
        return remote() ? repository + "/" + name + ":" + version : archive;
    }

    private static void checkRemote(String repository, String name, String version) {
        // The message does not quote the URL, since the mistake may be a password in it.
        if (!REPOSITORY.matcher(repository).matches()) {
            throw new DroverException(
                    "chart.repository must be an https://, http:// or oci:// URL with no query and no credentials; those go in chart.secretRef");
        }
        if (!NAME.matcher(name).matches()) {
            throw new DroverException("chart.name \"%s\" is not a chart's name".formatted(name));
        }
        if (!VERSION.matcher(version).matches()) {
            // This throws for a text that is not a range either.
            var unused = new VersionRange(version);
        }
    }
}
