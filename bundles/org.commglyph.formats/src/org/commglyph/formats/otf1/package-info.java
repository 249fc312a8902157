/** OTF version 1, as VampirTrace writes it. Every number is hexadecimal. */
@NonNullByDefault
package org.commglyph.formats.otf1;

import org.eclipse.jdt.annotation.NonNullByDefault;
