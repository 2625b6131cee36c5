package dev.drover.component.helm;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * This record holds the settings with which {@code helm:} runs Helm.
 *
 * @param program a path, or a name to look for on the PATH
 * @param kubeconfig the file that names the cluster, or empty if the environment names it
 * @param charts the folder of chart archives
 * @param concurrency how many processes may start at once
 * @param maxProcesses how many processes may exist, including processes that have long been waiting for Pods or hooks
 * @param history how many revisions of a release are kept
 * @param memory the bytes that all Helm processes may use together
 * @param cache the bytes that cached charts and indexes may take on disk
 * @param driftPoll how often objects that cannot be watched are checked for drift
 * @param temp the folder for downloads, and for the input and errors of a process
 */
public record HelmSettings(
        String program,
        Optional<Path> kubeconfig,
        Path charts,
        int concurrency,
        int maxProcesses,
        int history,
        long memory,
        long cache,
        Duration driftPoll,
        Path temp) {}
