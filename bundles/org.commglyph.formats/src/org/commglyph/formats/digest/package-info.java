/** The digest of a run, as a format that opens like a trace. */
@NonNullByDefault
package org.commglyph.formats.digest;

import org.eclipse.jdt.annotation.NonNullByDefault;
