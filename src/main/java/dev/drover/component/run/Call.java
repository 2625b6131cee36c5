package dev.drover.component.run;

/**
 * One use of an operation, as the guard sees it.
 *
 * @param operation such as {@code helm:upgrade}
 * @param subject the name of what it concerns; never content, since calls are logged
 */
public record Call(String operation, Access access, String subject) {
    @Override
    public String toString() {
        return (operation + " " + subject).strip();
    }
}
