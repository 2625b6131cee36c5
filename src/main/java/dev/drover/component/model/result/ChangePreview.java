package dev.drover.component.model.result;

import java.util.List;

/**
 * This record shows, for {@code drover plan}, what a side effect would do to the objects in a cluster. The names of its
 * fields are keys in the command's JSON output.
 *
 * @param diff the lines of the diff, with secrets masked
 * @param error why the side effect would fail, or could not be previewed; "" if there is no such reason
 * @param refused whether the error shows that the side effect would fail
 */
public record ChangePreview(String subject, List<String> diff, String error, boolean refused) {}
