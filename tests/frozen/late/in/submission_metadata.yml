submission_1:
  :submitters:
  - :sid: s01
    :email: s01@example.edu
  :created_at: 2020-02-20 13:00:00 Z
