"""ADAGE signature analysis (Tan et al. 2017, doi:10.1186/s12859-017-1905-4)."""
