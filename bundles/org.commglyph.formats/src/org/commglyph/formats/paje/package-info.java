/** Paje text traces, and what their producers mean by them. */
@NonNullByDefault
package org.commglyph.formats.paje;

import org.eclipse.jdt.annotation.NonNullByDefault;
