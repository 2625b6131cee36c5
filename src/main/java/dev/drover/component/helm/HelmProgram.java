package dev.drover.component.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.helm.model.HelmText;
import dev.drover.component.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The {@code helm} program, tied to Drover's own cluster. Arguments go as an array and never through a shell. */
final class HelmProgram {
    private static final Pattern VERSION = Pattern.compile("v(\\d+)\\.(\\d+)\\..*");
    private static final Duration VERSION_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration TERMINATION = Duration.ofSeconds(10);
    private static final int MAX_OUTPUT = 64 << 10;

    private final String program;
    private final Optional<String> context;
    private final int major;

    /** @throws Problem if the program is missing or too old */
    HelmProgram(String program, Optional<String> context) throws InterruptedException {
        this.program = program;
        this.context = context;
        String driver = System.getenv().getOrDefault("HELM_DRIVER", "");
        if (!List.of("", "secret", "secrets").contains(driver)) {
            throw new Problem(
                    "HELM_DRIVER is \"%s\", but Drover finds releases only in Secrets. Move them there and unset it."
                            .formatted(driver));
        }
        String said = ask(List.of("version", "--template={{.Version}}"), VERSION_TIMEOUT)
                .strip();
        Matcher version = VERSION.matcher(said);
        // Release labels came with 3.13.
        if (!version.matches()
                || !(version.group(1).equals("4")
                        || (version.group(1).equals("3") && Integer.parseInt(version.group(2)) >= 13))) {
            throw new Problem(
                    "%s reports version \"%s\". Install Helm 4, or 3.13 or later, or name it in drover.helm.program."
                            .formatted(program, Problem.shorten(Problem.oneLine(said), 40)));
        }
        this.major = Integer.parseInt(version.group(1));
    }

    boolean appliesServerSide() {
        return major >= 4;
    }

    /**
     * Runs Helm to its end. On a timeout or an interrupt it gets SIGTERM, on which it marks the release as failed,
     * and only later SIGKILL, which leaves the release locked.
     *
     * @throws Problem with Helm's own words, which may quote values
     */
    void run(List<String> arguments, String input, Duration timeout) throws InterruptedException {
        run(arguments, input, timeout, false);
    }

    /** Runs Helm for its short standard output, whatever its exit code. */
    String ask(List<String> arguments, Duration timeout) throws InterruptedException {
        return run(arguments, "", timeout, true);
    }

    private String run(List<String> arguments, String input, Duration timeout, boolean keepOutput)
            throws InterruptedException {
        Path errors = null;
        try {
            // A file, not a pipe: Helm must be able to finish its work even if Drover dies.
            errors = Files.createTempFile("drover-helm", ".log");
            Process process = start(arguments, input, errors, keepOutput);
            try {
                if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw new Problem("Helm was stopped after %d s".formatted(timeout.toSeconds()));
                }
                if (process.exitValue() != 0 && !keepOutput) {
                    throw new Problem(HelmText.complaint(new String(Files.readAllBytes(errors), UTF_8))
                            .orElse("Helm ended with exit code " + process.exitValue()));
                }
                return new String(process.getInputStream().readNBytes(MAX_OUTPUT), UTF_8);
            } finally {
                stop(process);
            }
        } catch (IOException e) {
            throw new Problem(
                    "Cannot run \"%s\" (%s). Install Helm on the PATH, or name it in drover.helm.program."
                            .formatted(program, Problem.describe(e)),
                    e);
        } finally {
            FileUtils.deleteQuietly(errors == null ? null : errors.toFile());
        }
    }

    private Process start(List<String> arguments, String input, Path errors, boolean keepOutput) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(program), arguments.stream()).toList())
                .redirectOutput(keepOutput ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.DISCARD)
                .redirectError(errors.toFile());
        Map<String, String> environment = builder.environment();
        // These could point Helm at another cluster, as could a later "kubectl config use-context", or print values.
        environment.keySet().removeIf(name -> name.startsWith("HELM_KUBE") || name.equals("HELM_DEBUG"));
        context.ifPresent(name -> environment.put("HELM_KUBECONTEXT", name));
        // A short-lived Helm spends a third of its CPU time on collecting garbage and waking threads.
        // With these a small install never collects, and a large one starts to before it takes much memory.
        environment.putIfAbsent("GOGC", "800");
        environment.putIfAbsent("GOMEMLIMIT", "512MiB");
        environment.putIfAbsent("GOMAXPROCS", "1");
        // It fetches the API's discovery afresh each time, so a disk cache of that is all writes and no reads.
        environment.put("KUBECACHEDIR", ProcessBuilder.Redirect.DISCARD.file().getPath());
        // From a pipe, Helm would take what it had got when Drover died for the whole of its values.
        Path stdin = Files.createTempFile("drover-helm", ".in");
        try {
            return builder.redirectInput(Files.writeString(stdin, input).toFile())
                    .start();
        } finally {
            Files.delete(stdin);
        }
    }

    private static void stop(Process process) throws InterruptedException {
        if (process.isAlive()) {
            process.toHandle().destroy();
            try {
                process.waitFor(TERMINATION.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                process.destroyForcibly();
            }
        }
    }
}
