/** Brings the digests of earlier releases up to date. No other code knows of them. */
@NonNullByDefault
package org.commglyph.formats.migration;

import org.eclipse.jdt.annotation.NonNullByDefault;
