// Keeps the page up to date. The server renders all of the markup, so this script only swaps the parts that changed.

const INTERVAL_MILLIS = 2000;
const TIMEOUT_MILLIS = 10000;

let updatedAt = new Date();
let latestRequest = 0;

/**
 * The address of a link that an update removed while it had the focus. A resource's items, for example, are missing from
 * a change of its spec until the next reconcile. The link gets the focus back if nothing else has taken it meanwhile.
 * @type {string | null | undefined}
 */
let removedLink = null;

/**
 * The markup of each live part as the server last sent it. The part itself differs once the user opens a detail.
 * @type {WeakMap<Element, string>}
 */
const markupOf = new WeakMap();

/**
 * Returns the live parts that hold no other live part.
 * @param {Document} page
 * @returns {Element[]}
 */
function liveParts(page) {
	return [...page.querySelectorAll("[data-live]:not(:has([data-live]))")];
}

/**
 * Replaces a part, and keeps its open details, its scroll positions and the keyboard's focus.
 * @param {Element} part
 * @param {Element} next
 * @returns {void}
 */
function replacePart(part, next) {
	const focused = part.contains(document.activeElement)
		? document.activeElement
		: null;
	const href =
		document.activeElement === document.body
			? removedLink
			: focused?.getAttribute("href");
	const kept = [...part.querySelectorAll("details[id], [id][tabindex]")].map(
		(element) => ({
			id: element.id,
			open: element.hasAttribute("open"),
			left: element.scrollLeft,
			top: element.scrollTop,
		}),
	);
	markupOf.set(next, next.innerHTML);
	part.replaceWith(next);
	for (const { id, open, left, top } of kept) {
		const element = document.getElementById(id);
		element?.toggleAttribute("open", open);
		element?.scrollTo(left, top);
	}
	const successor = href
		? [...next.querySelectorAll("a")].find(
				(link) => link.getAttribute("href") === href,
			)
		: document.getElementById(focused?.id ?? "");
	successor?.focus({ preventScroll: true });
	removedLink = successor ? null : href;
}

/**
 * @param {Document} page the page as the server renders it now
 * @returns {void}
 */
function show(page) {
	const parts = liveParts(document);
	const nextParts = liveParts(page);
	if (
		parts.map((part) => part.id).join() !==
		nextParts.map((part) => part.id).join()
	) {
		// The resource has been deleted or created, so this is another page now.
		location.reload();
		return;
	}
	const selection = getSelection();
	parts.forEach((part, index) => {
		const beingCopied =
			selection?.type === "Range" && selection.containsNode(part, true);
		if (markupOf.get(part) !== nextParts[index].innerHTML && !beingCopied) {
			replacePart(part, nextParts[index]);
		}
	});
}

/**
 * @param {string} id
 * @param {string} text the text to show, or "" to hide the element
 * @returns {void}
 */
function say(id, text) {
	const element = document.getElementById(id);
	if (element && element.textContent !== text) {
		element.textContent = text;
		element.hidden = text === "";
	}
}

/** @returns {Promise<void>} */
async function update() {
	const request = ++latestRequest;
	let page = null;
	try {
		const response = await fetch(location.href, {
			signal: AbortSignal.timeout(TIMEOUT_MILLIS),
		});
		if (response.ok || response.status === 404) {
			page = new DOMParser().parseFromString(
				await response.text(),
				"text/html",
			);
		}
	} catch {
		// The banner below tells the user.
	}
	// A reply to an earlier filter may arrive after the reply to a later one.
	if (request !== latestRequest) {
		return;
	}
	say("loading", "");
	if (page) {
		updatedAt = new Date();
		show(page);
	}
	say(
		"disconnected",
		page
			? ""
			: `Drover does not answer. This page is from ${updatedAt.toLocaleTimeString()}, and keeps trying. Check that kubectl port-forward is still running.`,
	);
}

/** @returns {Promise<void>} */
async function keepUpdating() {
	if (!document.hidden) {
		await update();
	}
	setTimeout(keepUpdating, INTERVAL_MILLIS);
}

/**
 * Puts the filter into the address, so that the page can be shared, and shows the rows that match.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function applyFilter(form) {
	const fields = [...new FormData(form)].filter(([, value]) => value !== "");
	const query = new URLSearchParams(
		fields.map(([name, value]) => [name, String(value)]),
	).toString();
	history.replaceState(null, "", query ? `/?${query}` : "/");
	say("loading", "Loading…");
	update();
}

/**
 * Scrolls the diagram and the source to the deciding step, without moving the page.
 * @returns {void}
 */
function revealDecision() {
	for (const pane of document.querySelectorAll(".diagram, .source")) {
		const target = (
			pane.querySelector(".deciding") ?? pane.querySelector(".taken")
		)?.getBoundingClientRect();
		const frame = pane.getBoundingClientRect();
		if (target) {
			pane.scrollBy(
				Math.max(0, target.right - frame.right + 24) *
					Number(pane.id === "diagram"),
				target.top - frame.top - frame.height / 2,
			);
		}
	}
}

for (const part of liveParts(document)) {
	markupOf.set(part, part.innerHTML);
}
const filter = document.querySelector("form");
filter?.addEventListener("input", () => applyFilter(filter));
revealDecision();
// The browser scrolls a line to the top of the window, which would cut off the diagram beside it.
addEventListener("hashchange", () =>
	document
		.querySelector(".line:target")
		?.closest(".drawing")
		?.scrollIntoView({ block: "center" }),
);
setTimeout(keepUpdating, INTERVAL_MILLIS);
