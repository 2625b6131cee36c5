package dev.drover.component.helm.model;

import dev.drover.component.model.Problem;
import java.util.regex.Pattern;

/** Where a chart comes from. One that exists is well-formed, so no part of it can pass for a flag or leave a folder. */
public sealed interface ChartSource {

    /** A change of this is a change of chart. */
    String identity();

    /** A packaged chart in the charts folder. */
    record Archive(String file) implements ChartSource {
        public Archive {
            if (file.isBlank() || file.equals(".") || file.equals("..") || file.matches("(?s).*[/\\\\\\p{Cntrl}].*")) {
                throw new Problem("pkgName \"%s\" is not a plain file name".formatted(file));
            }
        }

        @Override
        public String identity() {
            return file;
        }
    }

    /** One version of a chart in a Helm repository or an OCI registry. */
    record Remote(String repository, String name, String version, boolean plainHttp) implements ChartSource {
        public static final Pattern REPOSITORY = Pattern.compile("(https?|oci)://[^/@\\s?#]+(/[^\\s?#]*)?");
        public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");
        private static final Pattern VERSION =
                Pattern.compile("v?\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.-]+)?(\\+[0-9A-Za-z.-]+)?");

        public Remote {
            // Not quoted, as the mistake may be a password in the URL.
            if (!REPOSITORY.matcher(repository).matches()) {
                throw new Problem(
                        "chart.repository must be an https://, http:// or oci:// URL with no query and no credentials; those go in chart.secretRef");
            }
            if (!NAME.matcher(name).matches()) {
                throw new Problem("chart.name \"%s\" is not a chart's name".formatted(name));
            }
            if (!VERSION.matcher(version).matches()) {
                throw new Problem("chart.version \"%s\" is not one exact version, such as 1.2.3".formatted(version));
            }
            repository = repository.replaceFirst("/+$", "");
        }

        public boolean oci() {
            return repository.startsWith("oci://");
        }

        @Override
        public String identity() {
            return repository + "/" + name + ":" + version;
        }
    }
}
