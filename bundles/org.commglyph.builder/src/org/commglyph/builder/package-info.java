/** Turns a reader's events into a store: nesting, matching and repair, written once for every format. */
@NonNullByDefault
package org.commglyph.builder;

import org.eclipse.jdt.annotation.NonNullByDefault;
